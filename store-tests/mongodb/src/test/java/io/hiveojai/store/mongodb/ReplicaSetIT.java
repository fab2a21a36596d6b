package io.hiveojai.store.mongodb;

/** The contract on a replica set, with every part staged in a collection. */
class ReplicaSetIT extends MongoContract {
  ReplicaSetIT() {
    super(Server.REPLICA_SET);
    conf.set("ojai.mongodb.inline.bytes", "0");
  }
}
