// The booking is deleted before its storage pointer is read, so the refund goes to address zero; the fix copies it to memory.
pragma solidity 0.8.39;

contract CabinBookings {
    struct Booking { address payable guest; uint256 paid; }
    mapping(uint256 => Booking) public nights;
    address public immutable host = msg.sender;

    function book(uint256 night) external payable {
        require(nights[night].paid == 0 && msg.value > 0, "unavailable");
        nights[night] = Booking(payable(msg.sender), msg.value);
    }

    function cancel(uint256 night) external {
        Booking storage b = nights[night]; //-
        Booking memory b = nights[night]; //+
        require(b.guest != address(0), "no booking");
        require(msg.sender == b.guest || msg.sender == host, "denied");
        uint256 amount = b.paid;
        _free(night);
        b.guest.transfer(amount);
    }

    function _free(uint256 night) private {
        delete nights[night];
    }
}
