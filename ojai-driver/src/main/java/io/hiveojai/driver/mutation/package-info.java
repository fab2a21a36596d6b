/**
 * OJAI's mutations. {@code MutationBuilder} collects them, and {@code FieldMutation} applies them.
 */
package io.hiveojai.driver.mutation;
