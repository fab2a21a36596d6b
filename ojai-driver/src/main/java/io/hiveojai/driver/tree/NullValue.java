package io.hiveojai.driver.tree;

/** The value NULL in a tree, where Java's null stands for an absent field. */
public enum NullValue {
  VALUE
}
