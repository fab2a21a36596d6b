-- Stage a CSV file and a JSON file, load both into a document table, and query it.
-- It starts by dropping its tables, so it can be run again.

DROP TABLE IF EXISTS users;
DROP TABLE IF EXISTS users_csv;
DROP TABLE IF EXISTS users_json;

CREATE TABLE users (user_id STRING, name STRING, city STRING, age INT)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/users', 'ojai.column.id' = 'user_id');

CREATE EXTERNAL TABLE users_csv (user_id STRING, name STRING, city STRING, age STRING)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
LOCATION '${script_dir}/data/users-csv'
TBLPROPERTIES ('skip.header.line.count' = '1');

INSERT INTO users SELECT user_id, name, city, CAST(age AS INT) FROM users_csv;

CREATE EXTERNAL TABLE users_json (user_id STRING, name STRING, city STRING, age INT)
ROW FORMAT SERDE 'io.hiveojai.json.JsonSerDe'
WITH SERDEPROPERTIES ('mapping.user_id' = '_id')
LOCATION '${script_dir}/data/users-json';

-- 003 exists, so its document is replaced; 004 is new.
INSERT INTO users SELECT * FROM users_json;

SELECT * FROM users ORDER BY user_id;
SELECT COUNT(*) AS users, AVG(age) AS mean_age FROM users;
