-- Stages whose fields are separated by a tab, and by several characters.

DROP TABLE IF EXISTS staff;
DROP TABLE IF EXISTS staff_tab;
DROP TABLE IF EXISTS staff_multi;

CREATE EXTERNAL TABLE staff_tab (id STRING, name STRING, years INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
LOCATION '${script_dir}/data/tab';

-- FIELDS TERMINATED BY would silently use only the first character. On Hive 3 this SerDe is
-- org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe, in hive-contrib.
CREATE EXTERNAL TABLE staff_multi (id STRING, name STRING, years INT)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe'
WITH SERDEPROPERTIES ('field.delim' = '|~|')
LOCATION '${script_dir}/data/multi-delimiter';

CREATE TABLE staff (id STRING, name STRING, years INT)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/staff', 'ojai.column.id' = 'id');

INSERT INTO staff SELECT * FROM staff_tab UNION ALL SELECT * FROM staff_multi;

SELECT * FROM staff ORDER BY id;
