/** Real database servers on loopback, for tests and benchmarks. */
package io.hiveojai.sql.stores;
