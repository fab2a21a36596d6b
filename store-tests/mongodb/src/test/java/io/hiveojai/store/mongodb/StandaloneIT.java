package io.hiveojai.store.mongodb;

/** The contract on a standalone server, where by default small parts travel in the intent. */
class StandaloneIT extends MongoContract {
  StandaloneIT() {
    super(Server.STANDALONE);
  }
}
