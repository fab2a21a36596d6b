-- JSON staged through hive-ojai's SerDe. Keys match in any letter case, and values convert when
-- nothing is lost.

DROP TABLE IF EXISTS orders;
DROP TABLE IF EXISTS orders_stage;

-- One order has "qty":"many". By default that fails the query, naming the file, the position and
-- the value; here that value alone reads as NULL.
CREATE EXTERNAL TABLE orders_stage (
  id STRING, placed TIMESTAMP, total DECIMAL(9,2), qty INT, ship STRUCT<zone: STRING, fast: BOOLEAN>)
ROW FORMAT SERDE 'io.hiveojai.json.JsonSerDe'
WITH SERDEPROPERTIES ('mapping.id' = '_id', 'mapping.placed' = 'placedAt', 'ojai.on.error' = 'null')
LOCATION '${script_dir}/data/orders';

CREATE TABLE orders (
  id STRING, placed TIMESTAMP, total DECIMAL(9,2), qty INT, ship STRUCT<zone: STRING, fast: BOOLEAN>)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/orders', 'ojai.column.id' = 'id');

INSERT INTO orders SELECT * FROM orders_stage;

SELECT * FROM orders ORDER BY id;
