/** Words for the user. {@code ErrorMessage} reduces a failure to the line with its real cause. */
package io.hiveojai.cli.message;
