/** SQL text as statements, each with the line on which it starts. */
package io.hiveojai.cli.script;
