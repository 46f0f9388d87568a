// Who gets the collateral turns on the timestamp at a one-second cutoff; the fix has the clearing house declare expiry.
pragma solidity ^0.8.18;

contract CoveredCall {
    address payable public immutable writer = payable(msg.sender);
    address payable public immutable holder;
    address public immutable clearing;
    uint256 public expiry;
    bool public expired;
    constructor(address payable h, address c, uint256 e) payable {
        holder = h;
        clearing = c;
        expiry = e;
    }
    function declareExpired() external {
        require(msg.sender == clearing, "not clearing");
        expired = true;
        expiry = block.timestamp; //+
    }
    function settle() external {
        require(msg.sender == holder || msg.sender == writer, "not a party");
        bool live = block.timestamp <= expiry; //-
        bool live = !expired; //+
        require(!live || msg.sender == holder, "still live");
        (live ? holder : writer).transfer(address(this).balance);
    }
}
