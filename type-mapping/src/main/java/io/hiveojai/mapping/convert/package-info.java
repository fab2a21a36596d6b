/**
 * The conversion table: one converter for each Hive type, which takes any document value and gives
 * that type's value or a fault.
 */
package io.hiveojai.mapping.convert;
