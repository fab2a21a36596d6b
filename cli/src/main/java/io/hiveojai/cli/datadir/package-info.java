/** The folder given as --data: its layout, its lock, and what has to change when it is moved. */
package io.hiveojai.cli.datadir;
