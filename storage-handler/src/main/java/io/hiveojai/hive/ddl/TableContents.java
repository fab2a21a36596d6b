package io.hiveojai.hive.ddl;

import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableDraft;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The documents with which CREATE TABLE makes a table, and how they get there. */
public abstract class TableContents {
  static final TableContents NONE =
      new TableContents() {
        @Override
        void load(DocumentTable table, UUID write) {}
      };

  private TableContents() {}

  public static TableContents copyOf(DocumentTable rows) {
    return new TableContents() {
      @Override
      void load(DocumentTable table, UUID write) throws IOException {
        table.overwriteWith(rows, rows.version(), write);
      }
    };
  }

  public static TableContents stagedIn(TableDraft draft, List<StagedPart> parts) {
    return new TableContents() {
      @Override
      Optional<DocumentTable> createEmpty(TablePlacement placement) throws IOException {
        return draft.create();
      }

      @Override
      void load(DocumentTable table, UUID write) throws IOException {
        table.commit(new WriteId(write, 0), parts, CommitMode.OVERWRITE);
      }

      @Override
      boolean canBeLoadedAgain() {
        return false;
      }
    };
  }

  /** Empty if the path is taken. */
  Optional<DocumentTable> createEmpty(TablePlacement placement) throws IOException {
    return placement.make();
  }

  abstract void load(DocumentTable table, UUID write) throws IOException;

  /** False if the table that they were loaded into has the only copy. */
  boolean canBeLoadedAgain() {
    return true;
  }
}
