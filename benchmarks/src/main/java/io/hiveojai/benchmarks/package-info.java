/** Times the packaged JAR beside its peers. docs/performance.md has the method and the figures. */
package io.hiveojai.benchmarks;
