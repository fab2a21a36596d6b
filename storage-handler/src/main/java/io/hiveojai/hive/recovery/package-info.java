/**
 * CREATE and DROP change both a store and the metastore, and a process can die between the two. So
 * each first writes its intent into a journal, and a later statement undoes the CREATE or finishes
 * the DROP. Start at {@code DdlRecovery}.
 */
package io.hiveojai.hive.recovery;
