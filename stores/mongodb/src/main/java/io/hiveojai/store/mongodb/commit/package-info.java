/**
 * Applies staged parts to the collection while other programs write to it. Start at {@link
 * io.hiveojai.store.mongodb.commit.MongoCommitPublisher}.
 *
 * <p>{@code MongoCommit} applies a part with {@code BulkMerge}, or document by document with {@code
 * BsonChangeWriter}. Both write behind a {@code WriteFence}. If a write is refused or meets a
 * conflict, {@code CommitUndo} takes back the earlier ones.
 */
package io.hiveojai.store.mongodb.commit;
