-- Arrays, maps and structs, to any depth.

DROP TABLE IF EXISTS shops;

CREATE TABLE shops (
  id STRING,
  tags ARRAY<STRING>,
  stock MAP<STRING, INT>,
  address STRUCT<city: STRING, zip: STRING>,
  staff ARRAY<STRUCT<name: STRING, shifts: MAP<INT, STRING>>>)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/shops', 'ojai.column.id' = 'id');

INSERT INTO shops SELECT 'oslo-1',
  array('tea', 'books'),
  map('Sencha', 12, 'Assam', 0),
  named_struct('city', 'Oslo', 'zip', '0150'),
  array(named_struct('name', 'Ada', 'shifts', map(1, 'early', 2, 'late')),
        named_struct('name', 'Bo', 'shifts', map(2, 'early')));

SELECT id, tags, stock, address FROM shops;

SELECT address.city, stock['Sencha'] AS sencha, person.name, person.shifts[2] AS tuesday
FROM shops LATERAL VIEW explode(staff) people AS person;
