// Signs a message as one of a hundred keys, and verifies it as someone else would.
package main

// #cgo pkg-config: oneof
// #include <oneof/oneof.h>
import "C"

import (
	"crypto/sha256"
	"fmt"
	"log"
	"runtime"
	"unsafe"
)

func must(status C.oneof_status) {
	if status != C.ONEOF_OK {
		log.Fatalf("%s: %s", C.GoString(C.oneof_status_name(status)), C.GoString(C.oneof_last_error()))
	}
}

func newMember(keys *C.oneof_list) (key *C.oneof_secret_key) {
	var public *C.oneof_public_key
	must(C.oneof_secret_key_generate(&key))
	must(C.oneof_secret_key_get_public_key(key, &public))
	defer C.oneof_free(unsafe.Pointer(public))
	must(C.oneof_list_add(keys, unsafe.Pointer(public)))
	return key
}

func newMessage(text string) (message *C.oneof_message) {
	digest := sha256.Sum256([]byte(text))
	must(C.oneof_message_from_sha256(unsafe.Pointer(&digest), sha256.Size, &message))
	return message
}

func main() {
	// The last error belongs to a thread, so this goroutine must stay on one.
	runtime.LockOSThread()

	var keys *C.oneof_list
	must(C.oneof_list_new(&keys))
	defer C.oneof_free(unsafe.Pointer(keys))
	mine := newMember(keys)
	defer C.oneof_free(unsafe.Pointer(mine))
	for C.oneof_list_size(keys) < 100 {
		C.oneof_free(unsafe.Pointer(newMember(keys)))
	}
	var ring *C.oneof_ring
	must(C.oneof_ring_new(keys, nil, &ring))
	defer C.oneof_free(unsafe.Pointer(ring))
	message := newMessage("The figures were changed on Friday.")
	defer C.oneof_free(unsafe.Pointer(message))

	var signature *C.oneof_signature
	must(C.oneof_sign_for_ring(mine, ring, message, nil, &signature))
	defer C.oneof_free(unsafe.Pointer(signature))
	must(C.oneof_verify(signature, unsafe.Pointer(ring), message, nil))
	fmt.Println("valid: signed by one of", C.oneof_list_size(keys))

	changed := newMessage("The figures were changed on Monday.")
	defer C.oneof_free(unsafe.Pointer(changed))
	if C.oneof_verify(signature, unsafe.Pointer(ring), changed, nil) != C.ONEOF_OK {
		fmt.Println("a changed message is refused")
	}
}
