package io.hiveojai.sql;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A SQL function that returns its argument after a side effect, which Hive must not fold away. */
@UDFType(deterministic = false)
abstract class PassThrough extends GenericUDF {
  abstract void onCall();

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    return arguments[0];
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    onCall();
    return arguments[0].get();
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return getStandardDisplayString(getClass().getName(), arguments);
  }
}
