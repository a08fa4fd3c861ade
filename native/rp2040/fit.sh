# Chooses the cartridge's functions that stay in flash when RAM has no room for all, and prints them for the linker.
# Those that the export found to be rarely called go first, and then the others, each from the largest down.
#
#   sh fit.sh NM FIRMWARE RAM_SIZE RARE_FUNCTIONS    where FIRMWARE was linked with all the RAM that it wants
nm=$1 firmware=$2 ram_size=$3 rare=" $4 "
# The linker rounds the code up to a page, and a call between RAM and flash needs a veneer.
page=256 veneer=16

end=$($nm "$firmware" | while read -r address _ name; do [ "$name" != bss_end ] || echo "0x$address"; done)
excess=$((end - 0x20000000 - ram_size))
[ "$excess" -gt 0 ] || exit 0

# A function may lie within the wrapper that wasm2c gives it for a table or a tail call, and the compiler may have added
# to its name, as in wrap_w2c_cart_f38.part.0.
functions_that_are() {
  $nm --size-sort --reverse-sort "$firmware" | while read -r size _ name; do
    plain=${name%%.*}
    plain=${plain#wrap_}
    plain=${plain#wasm_tailcall_}
    case $rare in *" $plain "*) kind=rare ;; *) kind=common ;; esac
    case $kind:$plain in "$1":w2c_cart_*) echo "$((0x$size)) $name" ;; esac
  done
}

{ functions_that_are rare && functions_that_are common; } | while read -r size name; do
  [ "$excess" -gt "-$page" ] || continue
  echo "*(.text*.$name)"
  excess=$((excess - size + veneer))
done
