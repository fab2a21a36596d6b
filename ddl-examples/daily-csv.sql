-- A folder of daily CSV files as one external stage. Loading a day twice does no harm, as each row
-- replaces the document with its id.

DROP TABLE IF EXISTS sales;
DROP TABLE IF EXISTS sales_stage;

CREATE EXTERNAL TABLE sales_stage (id STRING, sold_on DATE, item STRING, amount DECIMAL(9,2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${script_dir}/data/daily-sales';

CREATE TABLE sales (id STRING, sold_on DATE, item STRING, amount DECIMAL(9,2))
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/sales', 'ojai.column.id' = 'id');

INSERT INTO sales SELECT * FROM sales_stage WHERE sold_on <= '2024-03-02';
INSERT INTO sales SELECT * FROM sales_stage WHERE sold_on >= '2024-03-02';

SELECT sold_on, COUNT(*) AS sales, SUM(amount) AS amount FROM sales GROUP BY sold_on ORDER BY sold_on;
