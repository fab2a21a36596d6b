/**
 * A store on S3, Azure or Google Cloud Storage: single requests, the conditional create, and the
 * caches that save requests. It uses the cluster's own Hadoop connector. Start at {@code
 * ObjectStoreFileSystem}.
 */
package io.hiveojai.store.files.objects;
