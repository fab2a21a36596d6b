package io.hiveojai.cli.script;

/**
 * One statement, without its semicolon and with its comments blanked.
 *
 * @param line the script's line, counted from 1, on which the statement's first word stands
 */
public record ScriptStatement(int line, String sql) {}
