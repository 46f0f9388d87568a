// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract CampsiteBookings {
    struct Booking {
        address guest;
        uint256 deposit;
    }

    mapping(uint256 => Booking) public bookings;

    event Booked(uint256 indexed pitch, address indexed guest);
    event Cancelled(uint256 indexed pitch);

    function book(uint256 pitch) external payable {
        require(pitch < 60, "No such pitch");
        require(bookings[pitch].deposit == 0, "Pitch taken");
        require(msg.value >= 0.05 ether, "Deposit too small");
        bookings[pitch] = Booking(msg.sender, msg.value);
        emit Booked(pitch, msg.sender);
    }

    function cancel(uint256 pitch) external {
        Booking memory booking = bookings[pitch];
        require(booking.deposit > 0, "Not booked");
        require(booking.guest == msg.sender, "Not the guest");
        delete bookings[pitch];
        emit Cancelled(pitch);
        (bool ok, ) = msg.sender.call{value: booking.deposit}("");
        require(ok, "Refund failed");
    }
}
