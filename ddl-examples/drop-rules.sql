-- DROP deletes the documents of a managed table, and leaves those of an external one.

DROP TABLE IF EXISTS notes_guest;
DROP TABLE IF EXISTS notes;

CREATE TABLE notes (id STRING, note STRING)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/notes', 'ojai.column.id' = 'id');
INSERT INTO notes VALUES ('n-1', 'kept by the owner');

CREATE EXTERNAL TABLE notes_guest (id STRING, note STRING)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/notes', 'ojai.column.id' = 'id');
DROP TABLE notes_guest;
SELECT COUNT(*) AS after_external_drop FROM notes;

-- The path is free again, and the new table starts empty.
DROP TABLE notes;
CREATE TABLE notes (id STRING, note STRING)
STORED BY 'io.hiveojai.DocumentStorageHandler'
TBLPROPERTIES ('ojai.table.name' = '/examples/notes', 'ojai.column.id' = 'id');
SELECT COUNT(*) AS after_managed_drop FROM notes;
