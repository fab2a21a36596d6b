/**
 * OJAI's conditions and queries. The builders keep them in their JSON form. {@code CompiledQuery}
 * compiles that, and {@code TableQueryResult} runs it.
 */
package io.hiveojai.driver.query;
