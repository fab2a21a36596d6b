package io.hiveojai.hive.compaction;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/**
 * Marks a statement as a compaction. A scan that recognises the mark returns no rows, so Hive never
 * evaluates the function. If Hive does, the statement has another form, and it fails.
 */
@Description(name = CompactFunction.NAME, value = CompactFunction.USAGE)
@UDFType(deterministic = false)
public final class CompactFunction extends GenericUDF {
  static final String NAME = "ojai_compact";
  static final String USAGE =
      "Compact a document table t with exactly: INSERT INTO t SELECT * FROM t WHERE " + NAME + "()";

  /** Hive loads a table's handler before it looks up the functions of a WHERE clause. */
  public static void register() {
    if (SessionState.get() != null) {
      FunctionRegistry.registerTemporaryUDF(NAME, CompactFunction.class);
    }
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length > 0) {
      throw new UDFArgumentException(USAGE);
    }
    return PrimitiveObjectInspectorFactory.javaBooleanObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    throw new HiveException("Cannot use " + NAME + "() here. " + USAGE);
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return NAME + "()";
  }
}
