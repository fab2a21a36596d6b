/** From a JSON file of any layout, or a split of one, to the text of its records. Knows no Hive. */
package io.hiveojai.json.file;
