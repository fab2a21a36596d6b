/** The base of the builders of OJAI's mutations and conditions, which have many overloads. */
package io.hiveojai.driver.fluent;
