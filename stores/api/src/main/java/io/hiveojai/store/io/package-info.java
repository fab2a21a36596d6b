/**
 * Two small tools that the stores share for their input and output: messages between processes, and
 * work on a background thread.
 */
package io.hiveojai.store.io;
