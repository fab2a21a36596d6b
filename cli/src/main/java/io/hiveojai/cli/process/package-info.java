/** What the command needs of its process: standard streams, signals and temporary files. */
package io.hiveojai.cli.process;
