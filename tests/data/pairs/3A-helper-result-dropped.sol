// The library returns the call's success flag and the caller drops it; the fix restores the credit on failure.
pragma solidity ^0.8.12;

library Native {
    function safeSend(address to, uint256 amount) internal returns (bool ok) {
        (ok, ) = to.call{value: amount}("");
    }
}

contract Royalties {
    using Native for address;
    mapping(address => uint256) public owed;
    event Tipped(address indexed artist, uint256 amount);
    function tip(address artist) external payable {
        require(artist != address(0), "zero");
        owed[artist] += msg.value;
        emit Tipped(artist, msg.value);
    }
    function release() external {
        uint256 amount = owed[msg.sender];
        require(amount > 0, "nothing owed");
        owed[msg.sender] = 0;
        msg.sender.safeSend(amount); //-
        if (!msg.sender.safeSend(amount)) { //+
            owed[msg.sender] += amount; //+
        } //+
    }
}
