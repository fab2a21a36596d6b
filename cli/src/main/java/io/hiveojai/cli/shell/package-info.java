/** The interactive SQL prompt. */
package io.hiveojai.cli.shell;
