/**
 * Everything that guesses at what Hive is doing, or works round it. Check this package first when a
 * new version of Hive comes out. It knows nothing of documents or stores.
 *
 * <ul>
 *   <li>Version differences: {@code HiveVersion} (read it first), {@code Hive4} and {@code
 *       PortableSerDe}.
 *   <li>Parsing the SQL again: {@code StatementText} finds the text and answers simple questions,
 *       {@code DmlSyntax} reads UPDATE, DELETE and MERGE, {@code TimeTravel} reads AS OF, and
 *       {@code TableReference} lists the tables. They all walk a {@code SyntaxNode}.
 *   <li>Settings: {@code CurrentQuery} finds the statement's own, {@code OptimizerSettings} turns
 *       optimizations off, and {@code JobSettings} ships JARs and stops speculative execution.
 *   <li>Class loaders: {@code AddedJarVectorization} puts an {@code InputFormatProxy} into Hive's
 *       loader, and {@code SessionLoaderRedirect} finds a session's own copy of a class.
 *   <li>Interfaces: {@code InMemoryWritable}.
 *   <li>Reading Hive's plans: {@code ScanPlan}, {@code UsedColumns} and {@code RowEstimate}. {@code
 *       JoinFilter} also changes a plan, so that a join can prune a scan.
 *   <li>Errors that Hive hides or tells only by text: {@code HiveErrors} and {@code Metastore}.
 * </ul>
 *
 * <p>Both plug-in JARs hold this package, and a session may load it from either. So it must not
 * look for a JAR or a class through its own class loader.
 */
package io.hiveojai.compat;
