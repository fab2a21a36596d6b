/** From the text of one JSON record to OJAI values, on Jackson's tokenizer. Knows no Hive. */
package io.hiveojai.json.parse;
