/** The groups of options that several subcommands share, as picocli mixins. */
package io.hiveojai.cli.options;
