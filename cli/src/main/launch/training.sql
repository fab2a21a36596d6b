-- Makes Hive load the classes that most runs need, so that finish-build can archive them.
CREATE TABLE stage (id STRING, n INT);
INSERT INTO stage VALUES ('a', 1), ('b', 2);
CREATE TABLE packed STORED AS ORC AS SELECT * FROM stage WHERE n > 0;
SELECT s.id, sum(p.n) FROM stage s JOIN packed p ON s.id = p.id GROUP BY s.id ORDER BY s.id;
SELECT * FROM packed WHERE id = 'a';
DROP TABLE packed;
