/** Hive types to OJAI types and back, for every SerDe of the product. Knows no store. */
package io.hiveojai.mapping;
