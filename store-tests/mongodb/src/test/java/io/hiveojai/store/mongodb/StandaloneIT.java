package io.hiveojai.store.mongodb;

/** With the default settings, under which small parts travel in the intent. */
class StandaloneIT extends MongoContract {
  StandaloneIT() {
    super(Server.STANDALONE);
  }
}
