pragma solidity 0.8.30;

contract Lease {
    address owner = msg.sender;
    uint ends = block.timestamp + 30 days;

    function end(address payable to) external { //~ high
        require(to != address(0));
        selfdestruct(to);
    }

    function quit() external { //~ high
        require(msg.sender != owner);
        selfdestruct(payable(owner));
    }

    modifier onlyOwner() {
        require(msg.sender == owner);
        _;
    }

    // The modifier checks the caller.
    function close() external onlyOwner {
        selfdestruct(payable(owner));
    }

    function retire() external {
        require(msg.sender == owner);
        destroy();
    }

    // Its only caller is guarded.
    function destroy() private {
        selfdestruct(payable(owner));
    }
}
