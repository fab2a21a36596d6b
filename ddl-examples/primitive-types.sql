-- Every primitive type. Each comes back exactly as it went in.

DROP TABLE IF EXISTS primitives;

CREATE TABLE primitives (
  id STRING,
  a_boolean BOOLEAN, a_tinyint TINYINT, a_smallint SMALLINT, an_int INT, a_bigint BIGINT,
  a_float FLOAT, a_double DOUBLE, a_decimal DECIMAL(38,2),
  a_string STRING, a_varchar VARCHAR(5), a_char CHAR(2),
  a_binary BINARY, a_date DATE, a_timestamp TIMESTAMP)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/primitives', 'ojai.column.id' = 'id');

INSERT INTO primitives SELECT 'full',
  true, -128, 32767, -2147483648, 9223372036854775807,
  1.1, 2.5E-300, 98765432109876543210.21BD,
  'naïve', 'five!', 'ok',
  unhex('00FF'), DATE '2024-02-29', TIMESTAMP '2024-03-10 02:30:00.123456789';

-- A NULL column is left out of its document.
INSERT INTO primitives (id) VALUES ('empty');

SELECT id, a_boolean, a_tinyint, a_smallint, an_int, a_bigint FROM primitives;
SELECT id, a_float, a_double, a_decimal, a_string, a_varchar, a_char FROM primitives;
SELECT id, hex(a_binary) AS a_binary, a_date, a_timestamp FROM primitives;
