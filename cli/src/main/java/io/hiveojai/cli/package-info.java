/** The {@code hive-ojai} command line: one class per subcommand, and the options they share. */
package io.hiveojai.cli;
