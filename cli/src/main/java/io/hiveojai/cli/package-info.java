/** The {@code hive-ojai} command: {@code Main}, and one class for each subcommand. */
package io.hiveojai.cli;
