package io.hiveojai.document.vector;

import io.hiveojai.document.ValueSink;
import java.util.Arrays;
import java.util.List;

/**
 * The values at one path, which may have several types. Each slot has a tag, which says that its
 * value is absent, is null, or is in one of the branches.
 */
public final class UnionVector {
  public static final int ABSENT = 0;
  public static final int NULL = 1;
  public static final int FIRST_BRANCH = 2;

  /** The value of {@link #sharedTag} if the slots' tags differ. */
  public static final int MIXED = -1;

  /** The tag of every slot, or {@link #MIXED}. Only mixed slots use the two arrays. */
  public int sharedTag;

  public byte[] tags = {};

  /** The index of each slot's value in its branch. */
  public int[] offsets = {};

  /** For each tag, how many values its branch has. */
  public final int[] counts;

  private final ValueVector[] branches;

  public UnionVector(List<? extends ValueVector> branches) {
    this.branches = branches.toArray(new ValueVector[0]);
    counts = new int[FIRST_BRANCH + branches.size()];
  }

  /** The vector for a tag from {@link #FIRST_BRANCH} on. */
  public ValueVector branch(int tag) {
    return branches[tag - FIRST_BRANCH];
  }

  public int tag(int slot) {
    return sharedTag == MIXED ? tags[slot] : sharedTag;
  }

  /** Gives this many slots the same tag. */
  public void share(int tag, int slots) {
    sharedTag = tag;
    Arrays.fill(counts, 0);
    counts[tag] = slots;
  }

  /** Makes room for this many mixed slots, and forgets the old ones. */
  public void reserve(int slots) {
    if (tags.length < slots) {
      tags = new byte[Math.max(slots, tags.length + tags.length / 2)];
      offsets = new int[tags.length];
    }
  }

  /** Pushes a slot that is not absent. */
  public void push(int slot, ValueSink sink) {
    int tag = tag(slot);
    if (tag == NULL) {
      sink.putNull();
    } else {
      branch(tag).push(sharedTag == MIXED ? offsets[slot] : slot, sink);
    }
  }
}
