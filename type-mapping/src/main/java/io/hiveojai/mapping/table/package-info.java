/**
 * A Hive table's definition as the mapping sees it: its columns, the field that each stands for,
 * and its properties, each declared once with its default and its check.
 */
package io.hiveojai.mapping.table;
