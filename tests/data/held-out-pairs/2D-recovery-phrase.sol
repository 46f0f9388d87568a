// A recovery phrase kept in a base contract's storage hands over ownership; the fix replaces it with a guardian account.
pragma solidity 0.6.12;

abstract contract Recoverable {
    string private words; //-
    address private secretKeeper; //+

    constructor(string memory w) internal { words = w; } //-
    constructor(address k) internal { secretKeeper = k; } //+

    modifier rescuer(string memory note) {
        require(keccak256(bytes(note)) == keccak256(bytes(words)), "denied"); //-
        require(msg.sender == secretKeeper && bytes(note).length > 0, "denied"); //+
        _;
    }
}

contract FamilyWallet is Recoverable {
    address payable public holder = msg.sender;

    constructor(string memory w) public Recoverable(w) {} //-
    constructor(address k) public Recoverable(k) {} //+

    receive() external payable {}

    function recover(string calldata note) external rescuer(note) {
        holder = msg.sender;
    }

    function spend(uint256 amount) external {
        require(msg.sender == holder, "not holder");
        holder.transfer(amount);
    }
}
