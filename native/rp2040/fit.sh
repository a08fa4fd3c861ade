# Chooses the cartridge's functions that stay in flash when RAM has no room for all, and prints them for the linker.
# The largest go first, since small ones are called more often for each of their bytes.
#
#   sh fit.sh NM FIRMWARE RAM_SIZE    where FIRMWARE was linked with all the RAM that it wants
nm=$1 firmware=$2 ram_size=$3
# The linker rounds the code up to a page, and a call from RAM to flash needs a veneer.
page=256 veneer=16

end=$($nm "$firmware" | while read -r address _ name; do [ "$name" != bss_end ] || echo "0x$address"; done)
excess=$((end - 0x20000000 - ram_size))
[ "$excess" -gt 0 ] || exit 0

$nm --size-sort --reverse-sort "$firmware" | while [ "$excess" -gt "-$page" ] && read -r size _ name; do
  case $name in w2c_cart_*)
    echo "*(.text*.$name)"
    excess=$((excess - 0x$size + veneer))
  esac
done
