add_library(oneof_storage STATIC
  database.cpp disk.cpp files.cpp output.cpp schema.cpp wallet.cpp wallet_backup.cpp wallet_file.cpp
  wallet_forgetting.cpp wallet_groups.cpp wallet_handover.cpp wallet_keys.cpp wallet_manager.cpp
  wallet_openings.cpp wallet_rings.cpp wallet_tracing.cpp wallet_unfinished.cpp wallet_votes.cpp)
target_link_libraries(oneof_storage PUBLIC oneof_static PRIVATE SQLite::SQLite3)
