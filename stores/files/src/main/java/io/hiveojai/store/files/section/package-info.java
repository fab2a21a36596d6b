/**
 * The container of data files, deletion vectors and indexes: numbered <i>sections</i>, each with a
 * checksum, and a footer that lists their lengths. Start at {@code SectionWriter}.
 */
package io.hiveojai.store.files.section;
