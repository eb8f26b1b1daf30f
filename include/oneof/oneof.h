/// Post-quantum ring and group signatures for C99, and for any language that can call it. Link with
/// -loneof. The C++ headers beside this one say more about the function of each name.
///
/// Status.  Only ONEOF_OK means success, and from a check, "valid". Always compare with it.
/// Handles. Results come last. Release each handle that you get with oneof_free(). It is null after
///          a failure, and needs no other handle to stay alive.
/// Input.   Bytes and UTF-8 text are a pointer and a size, and are not kept. `options` may be null,
///          for the defaults. Any other null pointer, a handle of another type and an impossible
///          size get the error "usage". A freed handle or too short a buffer cannot be noticed.
/// Threads. Any thread may use any handle, except options or a list that another is changing.
/// Secrets. Handles wipe theirs. Wiping your own buffers is up to you.
///
/// The library never prints, exits or touches a file.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ONEOF_API __attribute__((visibility("default")))
#define ONEOF_STATUS ONEOF_API __attribute__((warn_unused_result)) oneof_status

// NOLINTBEGIN(modernize-use-using): this is C.

/// ONEOF_OK, or a failure. Above it, a check refused: 100 plus the number in verdict.hpp. Below it,
/// the job could not be done: minus the number in error.hpp. Later releases may add more of both.
typedef int32_t oneof_status;
enum { ONEOF_OK = 0 };

typedef struct oneof_bytes oneof_bytes;  ///< A file or a text.
typedef struct oneof_list oneof_list;    ///< Of handles.
typedef struct oneof_options oneof_options;
typedef struct oneof_message oneof_message;  ///< What is signed: the SHA-256 of a message.
typedef struct oneof_public_key oneof_public_key;
typedef struct oneof_secret_key oneof_secret_key;
typedef struct oneof_ring oneof_ring;
typedef struct oneof_ring_id oneof_ring_id;      ///< Stands for a ring whose keys are not at hand.
typedef struct oneof_published oneof_published;  ///< A ring whose rosters a publisher signs.
typedef struct oneof_ssh_key oneof_ssh_key;      ///< A private Ed25519 key of SSH.
typedef struct oneof_ssh_ring oneof_ssh_ring;
typedef struct oneof_signature oneof_signature;
typedef struct oneof_batch oneof_batch;  ///< What verifying several signatures found.
typedef struct oneof_pen oneof_pen;      ///< The secret behind a pen name.
typedef struct oneof_group oneof_group;
typedef struct oneof_request oneof_request;        ///< To join a group.
typedef struct oneof_credential oneof_credential;  ///< Carries a tracing key to a new member.
typedef struct oneof_code oneof_code;              ///< The one-time secret that opens a credential.
typedef struct oneof_opening oneof_opening;        ///< Proves who made a group signature.
typedef struct oneof_seal oneof_seal;  ///< Keeps group signatures valid past a revocation.
typedef struct oneof_poll oneof_poll;
typedef struct oneof_teller oneof_teller;
typedef struct oneof_ballot oneof_ballot;  ///< In a poll with tellers, it is in an envelope.
typedef struct oneof_bundle oneof_bundle;  ///< A poll's envelopes or ballots, as a sorted set.
typedef struct oneof_tally oneof_tally;

/// Whom signatures are expected from: a oneof_public_key, oneof_ring, oneof_ring_id,
/// oneof_published, oneof_group or oneof_ssh_ring.
typedef void oneof_signers;

/// Puts up to `capacity` bytes in `buffer`. Returns how many, 0 at the end, and -1 if it fails.
typedef ptrdiff_t (*oneof_reader)(void* context, void* buffer, size_t capacity);

/// Gives the file of that number as a new oneof_bytes, which the library frees. Null if it fails.
typedef oneof_bytes* (*oneof_loader)(void* context, size_t index);

/// Gets the digest of the bundle that a teller is about to open, as text. It must store that for
/// good, and return false if that fails or it has stored another for this poll and key.
typedef bool (*oneof_memory)(void* context, const char* digest);

// NOLINTEND(modernize-use-using)

/// The three forms of a file. Every decode function takes all three.
enum { ONEOF_ARMOR = 1, ONEOF_BINARY = 2, ONEOF_JSON = 3 };
/// The proof systems. The second is smaller and faster, but a ring id alone cannot check it. The
/// third is that of SSH keys, and no option can choose it.
enum { ONEOF_KKW = 1, ONEOF_VOLE = 2, ONEOF_ED25519 = 3 };

// ---- Statuses and handles

/// "ok", or the code that the command prints, such as "wrong_ring". It never changes.
ONEOF_API const char* oneof_status_name(oneof_status status);
/// What this thread's last failure was, in English. The text lasts until its next failure.
ONEOF_API const char* oneof_last_error(void);

/// Takes any handle, or null.
ONEOF_API void oneof_free(void* handle);

/// The file of a ring, signature, group, request, credential, opening, seal, poll, teller, ballot
/// or bundle.
ONEOF_STATUS oneof_encode(const void* handle, int form, oneof_bytes** file);

ONEOF_STATUS oneof_bytes_new(const void* data, size_t size, oneof_bytes** bytes);
/// Lent until `bytes` is freed, and followed by a zero byte. Null if it is no oneof_bytes.
ONEOF_API const char* oneof_bytes_data(const oneof_bytes* bytes);
/// 0 if it is no oneof_bytes.
ONEOF_API size_t oneof_bytes_size(const oneof_bytes* bytes);

ONEOF_STATUS oneof_list_new(oneof_list** list);
/// Adds a copy of any handle. Yours is still to be freed.
ONEOF_STATUS oneof_list_add(oneof_list* list, const void* handle);
/// Lent until `list` is freed: do not free it. Null past the end, or if it is no list.
ONEOF_API const void* oneof_list_at(const oneof_list* list, size_t index);
/// 0 if it is no list.
ONEOF_API size_t oneof_list_size(const oneof_list* list);
/// Stands for `count` signatures or ballots, and serves as nothing else. Each file is loaded when
/// its turn comes, perhaps on several threads at once, so memory stays flat and `loader` can show
/// progress. A bad file fails alone. `context` is yours, and must outlast the list.
ONEOF_STATUS oneof_list_of_files(size_t count, oneof_loader loader, void* context,
                                 oneof_list** list);

/// What a file claims, unverified, as the JSON object that files.hpp describes. The error is
/// "not_found" for a file that is plainly not oneof's.
ONEOF_STATUS oneof_inspect(const void* file, size_t size, oneof_bytes** json);
/// What a file would have to be unpacked as, such as "mail" or "zip", or else "none".
ONEOF_STATUS oneof_packaging_name(const void* start, size_t size, oneof_bytes** name);

// ---- Options. A function that is given one that cannot apply to it fails with "usage".

ONEOF_STATUS oneof_options_new(oneof_options** options);
/// 0, the default, is all cores.
ONEOF_STATUS oneof_options_set_threads(oneof_options* options, unsigned threads);
/// Sign, prove an opening or create a poll in this suite. Verifying: insist on it.
ONEOF_STATUS oneof_options_set_suite(oneof_options* options, int suite);
/// Signing: make the smaller signature, which a ring id alone cannot check.
ONEOF_STATUS oneof_options_set_compact(oneof_options* options, bool compact);
/// Verifying: insist on the compact form.
ONEOF_STATUS oneof_options_set_compact_only(oneof_options* options, bool compact_only);
/// Rings: sign with, or insist on, this scope.
ONEOF_STATUS oneof_options_set_scope(oneof_options* options, const char* scope, size_t size);
/// Verifying for a ring: insist on this pen name. For a key: expect a claim to it.
ONEOF_STATUS oneof_options_set_pen_name(oneof_options* options, const char* name, size_t size);
/// Verifying for a group: accept this roster alone. The signer may since have been
/// revoked.
ONEOF_STATUS oneof_options_set_roster(oneof_options* options, uint32_t roster);
/// Verifying for a group: accept an older roster too, if nobody in it has since been revoked. That
/// is the default, and false insists on the newest roster.
ONEOF_STATUS oneof_options_set_history(oneof_options* options, bool history);
/// Verifying for a ring, or counting: take the tags of release 0.2, and no new scoped signature.
ONEOF_STATUS oneof_options_set_old_tags(oneof_options* options, bool old_tags);
/// Signing with a pen of release 0.2: you vouch that you made it yourself.
ONEOF_STATUS oneof_options_set_own_pen(oneof_options* options, bool own_pen);
/// Sealing: you vouch that you had the signatures before any revocation that they fail by.
ONEOF_STATUS oneof_options_set_from_before(oneof_options* options, bool from_before);
/// Verifying for SSH keys: accept a signature for only some of them. Then look at "missing_keys".
ONEOF_STATUS oneof_options_set_subset(oneof_options* options, bool subset);
/// Verifying for a group: accept the signatures that it lists, whoever has since been revoked.
ONEOF_STATUS oneof_options_set_seal(oneof_options* options, const oneof_seal* seal);

// ---- Messages

ONEOF_STATUS oneof_message_new(const void* data, size_t size, oneof_message** message);
/// Reads to the end, on this thread and in constant memory. `context` is yours, and may be null.
ONEOF_STATUS oneof_message_read(oneof_reader reader, void* context, oneof_message** message);
/// From the 32 bytes of a SHA-256 that you computed.
ONEOF_STATUS oneof_message_from_sha256(const void* digest, size_t size, oneof_message** message);
/// Those 32 bytes.
ONEOF_STATUS oneof_message_get_sha256(const oneof_message* message, oneof_bytes** digest);

// ---- Keys

/// From and to "oneof1...".
ONEOF_STATUS oneof_public_key_parse(const char* text, size_t size, oneof_public_key** key);
ONEOF_STATUS oneof_public_key_get_text(const oneof_public_key* key, oneof_bytes** text);

ONEOF_STATUS oneof_secret_key_generate(oneof_secret_key** key);
ONEOF_STATUS oneof_secret_key_get_public_key(const oneof_secret_key* key,
                                             oneof_public_key** public_key);
/// The file of `oneof key export`. It is always encrypted, which takes about half a second.
ONEOF_STATUS oneof_secret_key_encode(const oneof_secret_key* key, const char* name,
                                     size_t name_size, const char* passphrase,
                                     size_t passphrase_size, oneof_bytes** file);
ONEOF_STATUS oneof_secret_key_decode(const void* file, size_t size, const char* passphrase,
                                     size_t passphrase_size, oneof_secret_key** key);
/// Whether to warn of a new passphrase. One that passes may still be weak.
ONEOF_STATUS oneof_is_very_weak_var(const char* passphrase, size_t size, bool* is_very_weak);
/// From and to its 32 bytes, for a keystore of your own.
ONEOF_STATUS oneof_secret_key_from_bytes(const void* data, size_t size, oneof_secret_key** key);
ONEOF_STATUS oneof_secret_key_to_bytes(const oneof_secret_key* key, void* data, size_t size);

// ---- Rings

/// Of 1 to 2^20 public keys. Order and repeats make no difference.
ONEOF_STATUS oneof_ring_new(const oneof_list* keys, const oneof_options* options,
                            oneof_ring** ring);
/// Also takes a ring file in text form. Show `warnings`, a list of texts, to the user.
ONEOF_STATUS oneof_ring_decode(const void* file, size_t size, const oneof_options* options,
                               oneof_ring** ring, oneof_list** warnings);
/// In hexadecimal, as are all ids, tags, receipts and box digests.
ONEOF_STATUS oneof_ring_get_id(const oneof_ring* ring, oneof_bytes** id);
ONEOF_STATUS oneof_ring_get_keys(const oneof_ring* ring, oneof_list** keys);
/// The text that a ring file gives as the name of each of those keys. It may be empty.
ONEOF_STATUS oneof_member_names(const void* file, size_t size, oneof_list** names);
/// One ring file in text form, with the keys and names of several `files`. Show `shared_names`,
/// which several keys have: one person with two keys has two votes.
ONEOF_STATUS oneof_join_ring_files(const oneof_list* files, const oneof_options* options,
                                   oneof_bytes** file, oneof_list** shared_names);
/// From and to hexadecimal. It may have been pasted with its label, spaces or a full stop.
ONEOF_STATUS oneof_ring_id_parse(const char* text, size_t size, oneof_ring_id** id);
ONEOF_STATUS oneof_ring_id_get_text(const oneof_ring_id* id, oneof_bytes** text);

// ---- Published rings. Verifying passes each roster that has lost no member, but a signature with
// a tag only under the newest. The options for a group's rosters apply too.

/// A new list, whose roster 1 has these public `keys` with these `names`, which are texts.
ONEOF_STATUS oneof_published_create(const char* name, size_t size,
                                    const oneof_secret_key* publisher, const oneof_list* keys,
                                    const oneof_list* names, const oneof_options* options,
                                    oneof_published** list);
/// The list with one more roster, or the same list if nothing changes. Never make two from the same
/// one. Unless `new_key` is null, that key signs from now on.
ONEOF_STATUS oneof_publish(const oneof_published* list, const oneof_secret_key* publisher,
                           const oneof_list* keys, const oneof_list* names,
                           const oneof_secret_key* new_key, const oneof_options* options,
                           oneof_published** next);
/// Checks the publisher's signature. Anyone can publish a list, so use one of the next two as well.
ONEOF_STATUS oneof_published_decode(const void* file, size_t size, const oneof_options* options,
                                    oneof_published** list);
/// Fails unless `id` is that of the list, or of one of its rosters.
ONEOF_STATUS oneof_published_check_id(const oneof_published* list, const char* id, size_t size);
/// Fails if `offered` is older than `known`, or if the two differ in a roster that both have.
ONEOF_STATUS oneof_published_check_continues(const oneof_published* offered,
                                             const oneof_published* known);
ONEOF_STATUS oneof_published_get_id(const oneof_published* list, oneof_bytes** id);
/// The newest roster's number.
ONEOF_STATUS oneof_published_get_roster(const oneof_published* list, uint32_t* roster);
/// A roster's id, its date like "2031-03-17", and its names in the order of its ring's keys.
ONEOF_STATUS oneof_published_describe(const oneof_published* list, uint32_t roster,
                                      oneof_bytes** id, oneof_bytes** date, oneof_list** names);
/// Its keys in that order. Unlike the next function, this builds no tree.
ONEOF_STATUS oneof_published_get_keys(const oneof_published* list, uint32_t roster,
                                      oneof_list** keys);
/// A roster's keys. Sign for those of the newest.
ONEOF_STATUS oneof_published_get_ring(const oneof_published* list, uint32_t roster,
                                      const oneof_options* options, oneof_ring** ring);

// ---- Rings of SSH keys. Their signatures are NOT post-quantum: a quantum computer could forge
// one, though not find its signer.

/// From a file such as ~/.ssh/id_ed25519. Give an empty passphrase if it has none.
ONEOF_STATUS oneof_ssh_key_decode(const void* file, size_t size, const char* passphrase,
                                  size_t passphrase_size, oneof_ssh_key** key);
/// From authorized_keys, allowed_signers or a code host's list. Show `warnings` to the user.
ONEOF_STATUS oneof_ssh_ring_decode(const void* file, size_t size, const oneof_options* options,
                                   oneof_ssh_ring** ring, oneof_list** warnings);
/// Its id, and two texts for each key: its fingerprint, and its name, which may be empty.
ONEOF_STATUS oneof_ssh_ring_describe(const oneof_ssh_ring* ring, oneof_bytes** id,
                                     oneof_list** fingerprints, oneof_list** names);
ONEOF_STATUS oneof_sign_for_ssh_ring(const oneof_ssh_key* key, const oneof_ssh_ring* ring,
                                     const oneof_message* message, const oneof_options* options,
                                     oneof_signature** signature);

// ---- Signatures. Nothing that one says counts until it is verified.

/// Openly, naming the signer.
ONEOF_STATUS oneof_sign_plain(const oneof_secret_key* key, const oneof_message* message,
                              const oneof_options* options, oneof_signature** signature);
/// As one of a ring of at least two.
ONEOF_STATUS oneof_sign_for_ring(const oneof_secret_key* key, const oneof_ring* ring,
                                 const oneof_message* message, const oneof_options* options,
                                 oneof_signature** signature);
/// As a member of the group's newest roster.
ONEOF_STATUS oneof_sign_for_group(const oneof_secret_key* key, const oneof_secret_key* tracing_key,
                                  const oneof_group* group, const oneof_message* message,
                                  const oneof_options* options, oneof_signature** signature);

/// ONEOF_OK only if the signature, of any kind, is valid.
ONEOF_STATUS oneof_verify(const oneof_signature* signature, const oneof_signers* signers,
                          const oneof_message* message, const oneof_options* options);
/// The same, and gives what a valid signature has shown, as a JSON object: its "kind", "suite" and
/// "members", and any "public_key", "ring_id", "group_id", "roster", "scope", "tag", "pen_name",
/// "list_id", "date", "newest_roster" and "newest_date". For SSH keys it has "post_quantum":
/// false, a "caution", and any "missing_keys".
ONEOF_STATUS oneof_verify_and_show(const oneof_signature* signature, const oneof_signers* signers,
                                   const oneof_message* message, const oneof_options* options,
                                   oneof_bytes** json);

/// Also takes one with its message attached.
ONEOF_STATUS oneof_signature_decode(const void* file, size_t size, oneof_signature** signature);
/// These five give what a signature claims, unverified.
/// "plain", "ring", "scoped_signature", "group", "pen_signature", "claim", "cosignature" or
/// "ssh_ring", or from release 0.2 "scoped_ring".
ONEOF_STATUS oneof_signature_get_kind(const oneof_signature* signature, oneof_bytes** kind);
ONEOF_STATUS oneof_signature_get_suite(const oneof_signature* signature, int* suite);
/// These three give the error "not_found" for a kind that has none.
ONEOF_STATUS oneof_signature_get_tag(const oneof_signature* signature, oneof_bytes** tag);
ONEOF_STATUS oneof_signature_get_pen_name(const oneof_signature* signature, oneof_bytes** name);
ONEOF_STATUS oneof_signature_get_roster(const oneof_signature* signature, uint32_t* roster);

// ---- Several signatures. The status is the verdict on the whole. Unlike other results, `batch` is
// also given, and to be freed, after a refusal.

/// With one message for each signature. ONEOF_OK only if all are valid and no tag repeats.
ONEOF_STATUS oneof_verify_many(const oneof_list* signatures, const oneof_signers* signers,
                               const oneof_list* messages, const oneof_options* options,
                               oneof_batch** batch);
/// The same, but ONEOF_OK only if all are valid and have one pen name, or with a scope one tag.
ONEOF_STATUS oneof_verify_same_signer(const oneof_list* signatures, const oneof_signers* ring,
                                      const oneof_list* messages, const oneof_options* options,
                                      oneof_batch** batch);
/// ONEOF_OK only if `at_least` different members co-signed. All else counts for nothing.
ONEOF_STATUS oneof_verify_cosigned(const oneof_list* signatures, const oneof_signers* ring,
                                   const oneof_message* message, size_t at_least,
                                   const oneof_options* options, oneof_batch** batch);

/// The status of one signature, counted from 0.
ONEOF_STATUS oneof_batch_check_signature(const oneof_batch* batch, size_t index);
/// The same, and gives what it has shown, as oneof_verify_and_show() does.
ONEOF_STATUS oneof_batch_get_shown(const oneof_batch* batch, size_t index, oneof_bytes** json);
/// Each tag that several valid signatures carry. Such signatures have one signer.
ONEOF_STATUS oneof_batch_get_shared_tags(const oneof_batch* batch, oneof_list** tags);
/// The different pen names of the valid signatures.
ONEOF_STATUS oneof_batch_get_pen_names(const oneof_batch* batch, oneof_list** names);
/// From oneof_verify_cosigned(): how many different members signed.
ONEOF_STATUS oneof_batch_get_signers(const oneof_batch* batch, size_t* signers);
/// From oneof_verify_same_signer(), if it passes: how many people could have made all.
ONEOF_STATUS oneof_batch_get_common_members(const oneof_batch* batch, size_t* members);

// ---- Letters

/// The same signature, whose file now holds the message too: up to 64 MiB, which it must sign.
ONEOF_STATUS oneof_attach(const oneof_signature* signature, const void* message, size_t size,
                          oneof_signature** attached);
/// Verifies a signature of the message attached to it, and only then gives that.
ONEOF_STATUS oneof_extract(const oneof_signature* signature, const oneof_signers* signers,
                           const oneof_options* options, oneof_bytes** message);
/// Each armored block of a text as a file of its own; any other file as it is.
ONEOF_STATUS oneof_split_blocks(const void* file, size_t size, oneof_list** files);

/// It takes both the pen and its owner's secret key to sign under its name, or to tell whose it is.
ONEOF_STATUS oneof_pen_create(const oneof_secret_key* owner, const oneof_ring* ring,
                              oneof_pen** pen);
ONEOF_STATUS oneof_pen_get_name(const oneof_pen* pen, oneof_bytes** name);
/// The file of `oneof pen new`. It is always encrypted, which takes about half a second.
ONEOF_STATUS oneof_pen_encode(const oneof_pen* pen, const char* passphrase, size_t passphrase_size,
                              oneof_bytes** file);
ONEOF_STATUS oneof_pen_decode(const void* file, size_t size, const char* passphrase,
                              size_t passphrase_size, oneof_pen** pen);

/// As one of the ring, under the pen's name. One pen name in two rings places its owner in both.
ONEOF_STATUS oneof_sign_with_pen(const oneof_secret_key* key, const oneof_pen* pen,
                                 const oneof_ring* ring, const oneof_message* message,
                                 bool allow_other_ring, const oneof_options* options,
                                 oneof_signature** signature);
/// Signs openly, as the pen name's owner. Verify it for the key, with the pen name in the options.
ONEOF_STATUS oneof_claim_pen_name(const oneof_secret_key* key, const oneof_pen* pen,
                                  const oneof_message* message, const oneof_options* options,
                                  oneof_signature** signature);
/// As one of the ring, with a tag that is the same only for this key, ring and message.
ONEOF_STATUS oneof_cosign(const oneof_secret_key* key, const oneof_ring* ring,
                          const oneof_message* message, const oneof_options* options,
                          oneof_signature** signature);

// ---- Groups

/// With the empty roster 0. Use the manager's key for this group alone.
ONEOF_STATUS oneof_group_create(const char* name, size_t size, const oneof_secret_key* manager,
                                const oneof_options* options, oneof_group** group);
/// Checks the manager's signature. Compare its id with the one that you expect, and use
/// oneof_reconcile(): an old file still lists members since revoked.
ONEOF_STATUS oneof_group_decode(const void* file, size_t size, const oneof_options* options,
                                oneof_group** group);
/// For a verifier that will demand this roster alone. The present members are then not checked.
ONEOF_STATUS oneof_group_decode_for(const void* file, size_t size, uint32_t roster,
                                    const oneof_options* options, oneof_group** group);
ONEOF_STATUS oneof_group_get_id(const oneof_group* group, oneof_bytes** id);
/// The newest roster's number, and its public keys.
ONEOF_STATUS oneof_group_get_roster(const oneof_group* group, uint32_t* roster);
ONEOF_STATUS oneof_group_get_roster_id(const oneof_group* group, oneof_bytes** id);
ONEOF_STATUS oneof_group_get_members(const oneof_group* group, oneof_list** members);
/// Fails if `offered` is older than `known`, or if the two differ in a roster that both have.
ONEOF_STATUS oneof_check_continues(const oneof_group* offered, const oneof_group* known);
/// Fails unless `id` is that of the group, or of one of its rosters.
ONEOF_STATUS oneof_group_check_id(const oneof_group* group, const char* id, size_t size);
/// The one with more rosters, which is the one to verify against. Fails if the two fork.
ONEOF_STATUS oneof_reconcile(const oneof_group* offered, const oneof_group* known,
                             oneof_group** group);

/// These give the group with one more roster. Never make two from the same one. `members` are
/// public keys. The manager keeps the secret `tracing_keys`, one for each, in their order.
ONEOF_STATUS oneof_admit(const oneof_group* group, const oneof_secret_key* manager,
                         const oneof_list* members, const oneof_options* options,
                         oneof_group** next, oneof_list** tracing_keys);
ONEOF_STATUS oneof_revoke(const oneof_group* group, const oneof_secret_key* manager,
                          const oneof_list* members, const oneof_options* options,
                          oneof_group** next);
/// A whole group and all its secret keys, from one dealer, who can sign as any member.
ONEOF_STATUS oneof_deal(const char* name, size_t size, size_t members, const oneof_options* options,
                        oneof_group** group, oneof_secret_key** manager, oneof_list** member_keys,
                        oneof_list** tracing_keys);

/// Verifies a signature under the roster that it names, and traces it. The keys are in any order.
ONEOF_STATUS oneof_open(const oneof_signature* signature, const oneof_group* group,
                        const oneof_message* message, const oneof_list* tracing_keys,
                        const oneof_options* options, oneof_opening** opening);
/// ONEOF_OK only if the signature is valid, and the opening's signer made it.
ONEOF_STATUS oneof_verify_opening(const oneof_opening* opening, const oneof_signature* signature,
                                  const oneof_group* group, const oneof_message* message,
                                  const oneof_options* options);
ONEOF_STATUS oneof_opening_decode(const void* file, size_t size, oneof_opening** opening);
ONEOF_STATUS oneof_opening_get_signer(const oneof_opening* opening, oneof_public_key** signer);

// ---- Joining a group: request, check, admit, issue, redeem.

ONEOF_STATUS oneof_request_create(const oneof_secret_key* key, const oneof_group* group,
                                  const char* name, size_t size, const oneof_options* options,
                                  oneof_request** request);
ONEOF_STATUS oneof_request_decode(const void* file, size_t size, oneof_request** request);
/// Who asks, if the key's holder made the request for this group. An old request stays genuine, so
/// that of a revoked key fails without `allow_readmission`.
ONEOF_STATUS oneof_check_request(const oneof_request* request, const oneof_group* group,
                                 bool allow_readmission, const oneof_options* options,
                                 oneof_public_key** key, oneof_bytes** name);

/// Send the code apart from the credential, by a confidential channel.
ONEOF_STATUS oneof_issue_credential(const oneof_group* group, const oneof_public_key* member,
                                    const oneof_secret_key* tracing_key,
                                    oneof_credential** credential, oneof_code** code);
ONEOF_STATUS oneof_credential_decode(const void* file, size_t size, oneof_credential** credential);
/// From and to 64 hexadecimal digits.
ONEOF_STATUS oneof_code_parse(const char* text, size_t size, oneof_code** code);
ONEOF_STATUS oneof_code_get_text(const oneof_code* code, oneof_bytes** text);
/// Fails unless the code is right and the manager has signed a roster with these keys.
ONEOF_STATUS oneof_redeem(const oneof_credential* credential, const oneof_code* code,
                          const oneof_options* options, oneof_group** group,
                          oneof_public_key** member, oneof_secret_key** tracing_key);

// ---- A group over the years

/// Adds a roster that changes the manager's key and every tracing key. Store `next_manager` safely
/// before you publish it. `tracing_keys` follow oneof_group_get_members(), and `seed` gives them
/// too.
ONEOF_STATUS oneof_renew(const oneof_group* group, const oneof_secret_key* manager,
                         const oneof_options* options, oneof_group** next,
                         oneof_secret_key** next_manager, oneof_secret_key** seed,
                         oneof_list** tracing_keys);

/// The same group, whose file carries the seal, so that it counts for every verifier.
ONEOF_STATUS oneof_group_with_seal(const oneof_group* group, const oneof_seal* seal,
                                   oneof_group** sealed);
/// Fails unless the manager signed it, under a roster that `group` has.
ONEOF_STATUS oneof_seal_decode(const void* file, size_t size, const oneof_group* group,
                               const oneof_options* options, oneof_seal** seal);
/// Lists all that the `earlier` seals do, and those of `signatures` that pass now.
/// One that is left out does not change the status: look in `batch`.
ONEOF_STATUS oneof_seal_signatures(const oneof_group* group, const oneof_secret_key* manager,
                                   const oneof_list* earlier, const oneof_list* signatures,
                                   const oneof_list* messages, const oneof_options* options,
                                   oneof_seal** next, oneof_batch** batch);

/// As oneof_admit(), but the tracing keys follow from `seed`, a generated key that serves nothing
/// else. Whoever has it can trace all who are ever admitted with it.
ONEOF_STATUS oneof_admit_with_seed(const oneof_group* group, const oneof_secret_key* manager,
                                   const oneof_secret_key* seed, const oneof_list* members,
                                   const oneof_options* options, oneof_group** next,
                                   oneof_list** tracing_keys);
/// Of all members, past and present, who were admitted with one of these seeds.
ONEOF_STATUS oneof_tracing_keys_from(const oneof_list* seeds, const oneof_group* group,
                                     const oneof_options* options, oneof_list** tracing_keys);

/// A slim credential does not carry the group, so its member redeems it in one that they know.
ONEOF_STATUS oneof_issue_slim_credential(const oneof_group* group, const oneof_public_key* member,
                                         const oneof_secret_key* tracing_key,
                                         oneof_credential** credential, oneof_code** code);
ONEOF_STATUS oneof_redeem_in(const oneof_group* known, const oneof_credential* credential,
                             const oneof_code* code, const oneof_options* options,
                             oneof_group** group, oneof_public_key** member,
                             oneof_secret_key** tracing_key);

// ---- Polls

/// `choices` are texts. Its ballots are of ONEOF_VOLE unless the options name a suite.
ONEOF_STATUS oneof_poll_create(const oneof_ring* voters, const char* question, size_t size,
                               const oneof_list* choices, const oneof_options* options,
                               oneof_poll** poll);
/// From a `paper` in JSON, as paper.hpp shows it. `tellers` may be empty, and so may `closes`, a
/// time as in RFC 3339, if there are none. Without tellers, whoever receives a ballot can read it.
ONEOF_STATUS oneof_poll_create_with_paper(const oneof_ring* voters, const char* paper, size_t size,
                                          const oneof_list* tellers, const char* closes,
                                          size_t closes_size, const oneof_options* options,
                                          oneof_poll** poll);
ONEOF_STATUS oneof_poll_decode(const void* file, size_t size, oneof_poll** poll);
/// Compare it with the published one: an organiser who gives each voter a poll of their own knows
/// every vote.
ONEOF_STATUS oneof_poll_get_id(const oneof_poll* poll, oneof_bytes** id);
ONEOF_STATUS oneof_poll_get_ring(const oneof_poll* poll, oneof_ring** voters);
ONEOF_STATUS oneof_poll_get_suite(const oneof_poll* poll, int* suite);
/// A JSON object with its "questions" as in a paper, its "tellers" with "name" and "public_key",
/// and any time at which it "closes". Show all that to the voter.
ONEOF_STATUS oneof_poll_describe(const oneof_poll* poll, oneof_bytes** json);
/// These two are for a poll of one question.
ONEOF_STATUS oneof_poll_get_question(const oneof_poll* poll, oneof_bytes** question);
ONEOF_STATUS oneof_poll_get_choices(const oneof_poll* poll, oneof_list** choices);

/// `choice` is the text of one, in any letter case.
ONEOF_STATUS oneof_vote(const oneof_secret_key* key, const oneof_poll* poll, const char* choice,
                        size_t size, const oneof_options* options, oneof_ballot** ballot);
/// `answers` has a list of texts for each question: the choices to mark, which may be none. With
/// tellers, never send a second envelope, even with the same answers: that would show the vote.
ONEOF_STATUS oneof_vote_on_paper(const oneof_secret_key* key, const oneof_poll* poll,
                                 const oneof_list* answers, const oneof_options* options,
                                 oneof_ballot** ballot);
ONEOF_STATUS oneof_ballot_decode(const void* file, size_t size, oneof_ballot** ballot);
/// It shows the vote to whoever has the ballots. An envelope that was decoded has none.
ONEOF_STATUS oneof_ballot_get_receipt(const oneof_ballot* ballot, oneof_bytes** receipt);

/// A ballot that is not valid counts for nothing. If there are ballots and none is valid, the
/// status is the refusal "no_valid_ballot", and `tally` is given all the same.
ONEOF_STATUS oneof_count_ballots(const oneof_poll* poll, const oneof_list* ballots,
                                 const oneof_options* options, oneof_tally** tally);
/// A JSON array with an object for each question: its "text", "choices" and "choose", the "counts"
/// by choice, how many left it "blank", and the choices that are "tied" for the last place to be
/// won.
ONEOF_STATUS oneof_tally_describe(const oneof_tally* tally, oneof_bytes** json);
/// In a poll of one question: the votes for one choice, counted from 0. Copies of a ballot count
/// once.
ONEOF_STATUS oneof_tally_get_count(const oneof_tally* tally, size_t choice, size_t* count);
ONEOF_STATUS oneof_tally_get_voters(const oneof_tally* tally, size_t* voters);
/// Those who signed several choices, and count for none.
ONEOF_STATUS oneof_tally_get_void_voters(const oneof_tally* tally, size_t* voters);
/// It is the same for the same valid ballots, in any order, form or number.
ONEOF_STATUS oneof_tally_get_box(const oneof_tally* tally, oneof_bytes** box);
/// The status of one ballot, counted from 0. A valid one may still be void.
ONEOF_STATUS oneof_tally_check_ballot(const oneof_tally* tally, size_t index);
ONEOF_STATUS oneof_tally_check_box(const oneof_tally* tally, const char* box, size_t size);
/// ONEOF_OK only if the ballot with this receipt counted.
ONEOF_STATUS oneof_tally_check_receipt(const oneof_tally* tally, const char* receipt, size_t size);
/// The same, and gives the text of its choices. Show that: the receipt may be someone else's.
ONEOF_STATUS oneof_tally_get_choice(const oneof_tally* tally, const char* receipt, size_t size,
                                    oneof_bytes** choice);

// ---- A secret ballot: collect, publish, unwrap in turn, count. A bundle has up to 256 MiB here.

/// Every teller is needed for the count, so back the key up.
ONEOF_STATUS oneof_teller_create(const oneof_secret_key* key, const char* name, size_t size,
                                 const oneof_options* options, oneof_teller** teller);
ONEOF_STATUS oneof_teller_decode(const void* file, size_t size, oneof_teller** teller);

/// One that is left out does not change the status: see oneof_batch_check_signature().
ONEOF_STATUS oneof_collect(const oneof_poll* poll, const oneof_list* ballots,
                           const oneof_options* options, oneof_bundle** bundle,
                           oneof_batch** batch);
ONEOF_STATUS oneof_bundle_decode(const void* file, size_t size, const oneof_options* options,
                                 oneof_bundle** bundle);
/// How many tellers have unwrapped it.
ONEOF_STATUS oneof_bundle_get_turns(const oneof_bundle* bundle, size_t* turns);
/// Its digest and size after so many turns. After 0 they are those of the published bundle.
ONEOF_STATUS oneof_bundle_get_stage(const oneof_bundle* bundle, size_t turns, oneof_bytes** digest,
                                    size_t* entries);
/// ONEOF_OK only if the published bundle has this ballot.
ONEOF_STATUS oneof_check_collected(const oneof_poll* poll, const oneof_bundle* bundle,
                                   const oneof_ballot* ballot);
/// A teller's turn. `published` is the digest that the collector announced. A teller opens ONE
/// input for each poll, since two would show votes: `remember` is asked before anything is
/// decrypted.
ONEOF_STATUS oneof_unwrap(const oneof_secret_key* key, const oneof_poll* poll,
                          const oneof_bundle* bundle, const char* published, size_t size,
                          oneof_memory remember, void* context, const oneof_options* options,
                          oneof_bundle** next);
/// As oneof_count_ballots(), once every teller has had their turn.
ONEOF_STATUS oneof_count_bundle(const oneof_poll* poll, const oneof_bundle* bundle,
                                const oneof_options* options, oneof_tally** tally);

// ---- A count in steps, to spread it over several processes or to repeat it as ballots come and go

/// Ask this first. A null `bundle` stands for loose ballots, which a poll with tellers refuses.
ONEOF_STATUS oneof_check_is_countable(const oneof_poll* poll, const oneof_bundle* bundle,
                                      const oneof_options* options);
/// An entry of a countable bundle, counted from 0. One that is no ballot fails alone.
ONEOF_STATUS oneof_bundle_get_ballot(const oneof_bundle* bundle, size_t index,
                                     oneof_ballot** ballot);
/// ONEOF_OK only if the ballot is valid. `vote` is then the few bytes of it that count.
ONEOF_STATUS oneof_verify_ballot(const oneof_poll* poll, const oneof_ballot* ballot,
                                 const oneof_options* options, oneof_bytes** vote);
/// As oneof_count_ballots(), from those `votes` and empty bytes for each ballot that failed. Never
/// take votes from anyone else: this verifies nothing.
ONEOF_STATUS oneof_count_votes(const oneof_poll* poll, const oneof_list* votes,
                               oneof_tally** tally);

#ifdef __cplusplus
}
#endif
