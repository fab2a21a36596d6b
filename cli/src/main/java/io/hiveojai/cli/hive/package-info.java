/**
 * A Hive inside this process. Everything it writes stays in one data directory, and a failure
 * leaves it as one line that gives the real cause.
 */
package io.hiveojai.cli.hive;
