/**
 * The modes of a commit, and the ways in which it can fail. Each exception tells the caller whether
 * the write may be made again.
 */
package io.hiveojai.store.commit;
