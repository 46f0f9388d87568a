pragma solidity 0.8.30;

contract Bets {
    mapping(address => uint) placed;
    event Anchor(bytes32 hash);

    function bet() external payable {
        placed[msg.sender] = block.number + 1;
    }

    function guess(bytes32 hash) external {
        require(hash == blockhash(block.number)); //~ low
        payable(msg.sender).transfer(1 ether);
    }

    function settle() external {
        bytes32 hash = blockhash(placed[msg.sender]); //~ low
        delete placed[msg.sender];
        if (uint(hash) % 2 == 0) payable(msg.sender).transfer(1 ether);
    }

    // The hash is of a later block, and is refused once it reads as zero.
    function settleFresh() external {
        bytes32 hash = blockhash(placed[msg.sender]);
        require(hash != 0);
        delete placed[msg.sender];
        if (uint(hash) % 2 == 0) payable(msg.sender).transfer(1 ether);
    }

    // The hash is only logged.
    function anchor() external {
        emit Anchor(blockhash(block.number - 1));
    }
}
