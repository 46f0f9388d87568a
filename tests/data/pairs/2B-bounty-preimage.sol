// The bounty pays whoever first shows the preimage, which can be copied from the mempool; the fix binds the hash to the claimant.
pragma solidity ^0.8.4;

contract GiftCodes {
    struct Gift { bytes32 lock; uint256 amount; }
    Gift[] public gifts;
    event Opened(uint256 indexed id, address indexed by);

    function create(bytes32 lock) external payable {
        require(msg.value > 0, "empty");
        gifts.push(Gift(lock, msg.value));
    }
    function open(uint256 id, bytes calldata code) external {
        Gift storage g = gifts[id];
        require(_key(code) == g.lock, "wrong code");
        uint256 amount = g.amount;
        g.amount = 0;
        emit Opened(id, msg.sender);
        payable(msg.sender).transfer(amount);
    }
    function _key(bytes calldata code) private view returns (bytes32) {
        return keccak256(abi.encodePacked(address(this), code)); //-
        return keccak256(abi.encodePacked(msg.sender, code)); //+
    }
}
