package io.hiveojai.store.files.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.apache.hadoop.fs.permission.AclEntryType;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsCreateModes;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Gives each new file and folder the permissions of the folder that it is made in, so that a store
 * is as open as its warehouse and no more. If that folder is sticky, as when all users share it,
 * only the owner of a table may write to the table.
 */
public final class InheritedPermissions extends FilterFileSystem {
  private static final int OF_FILES = 0666;
  private static final int STICKY_OR_OTHERS_WRITE = 01022;

  InheritedPermissions(FileSystem files) {
    super(files);
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission ignored,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    FsPermission mode = new FsPermission(makeFolder(file.getParent()).toShort() & OF_FILES);
    // Without SYNC_BLOCK, data nodes acknowledge a block that is only in their memory.
    EnumSet<CreateFlag> flags = EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK);
    if (overwrite) {
      flags.add(CreateFlag.OVERWRITE);
    }
    return fs.create(
        file,
        FsCreateModes.create(mode, FsPermission.getFileDefault()),
        flags,
        bufferSize,
        replication,
        blockSize,
        progress);
  }

  @Override
  public boolean mkdirs(Path folder) throws IOException {
    makeFolder(folder);
    return true;
  }

  /** Paimon finds this atomic rename by reflection, so the method and its class must be public. */
  @Override
  public void rename(Path from, Path to, Options.Rename... options) throws IOException {
    super.rename(from, to, options);
  }

  /** Returns the permissions that the folder passes on. */
  private FsPermission makeFolder(Path folder) throws IOException {
    try {
      FileStatus status = fs.getFileStatus(folder);
      return status.hasAcl() ? underAcl(folder, status.getPermission()) : status.getPermission();
    } catch (FileNotFoundException absent) {
      FsPermission mode = makeFolder(folder.getParent());
      if (mode.getStickyBit() && folder.getName().startsWith(TableFolder.RESERVED)) {
        mode = new FsPermission(mode.toShort() & ~STICKY_OR_OTHERS_WRITE);
      }
      // In this form the mode is not narrowed by the umask.
      fs.mkdirs(folder, FsCreateModes.create(mode, FsPermission.getDirDefault()));
      return mode;
    }
  }

  /** With an ACL, the group's bits are a mask. A default ACL is left to HDFS to pass on. */
  private FsPermission underAcl(Path folder, FsPermission mode) throws IOException {
    FsAction group = mode.getGroupAction();
    for (AclEntry entry : fs.getAclStatus(folder).getEntries()) {
      if (entry.getScope() == AclEntryScope.DEFAULT) {
        return FsPermission.getDirDefault().applyUMask(FsPermission.getUMask(getConf()));
      } else if (entry.getType() == AclEntryType.GROUP && entry.getName() == null) {
        group = group.and(entry.getPermission());
      }
    }
    return new FsPermission(
        mode.getUserAction(), group, mode.getOtherAction(), mode.getStickyBit());
  }
}
