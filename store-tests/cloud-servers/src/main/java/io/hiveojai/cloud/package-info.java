/**
 * Object stores on loopback, for tests and benchmarks: MinIO for S3, and fakes for the other two
 * clouds, which have no emulator with the rules that commits rely on.
 */
package io.hiveojai.cloud;
