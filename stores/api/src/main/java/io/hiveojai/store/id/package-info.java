/** Documents' ids: their two types, their order, and ranges and sets of them. */
package io.hiveojai.store.id;
