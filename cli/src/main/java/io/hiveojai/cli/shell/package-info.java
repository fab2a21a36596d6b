/** The interactive SQL prompt, built on JLine. Start at {@code SqlShell}. */
package io.hiveojai.cli.shell;
